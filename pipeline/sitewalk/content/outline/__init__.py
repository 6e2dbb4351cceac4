"""A site as its own menus, breadcrumbs and categories arrange it.

`survey` reads each page once. `menus`, `trails`, `lists` and `directories` each say from it where
pages belong, and `arranging` makes one tree of that, the best evidence first.
"""
