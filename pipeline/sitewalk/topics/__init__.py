"""What a site is about: terms, weighting, selection, the SVM, model files and evaluation."""
