"""The scene generators and the training of the model. Not installed with the product."""
