"""Import VQA-RAD as a data set whose splits share no images, and score answers to it."""
