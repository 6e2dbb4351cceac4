from sitewalk.cli import main

main()
