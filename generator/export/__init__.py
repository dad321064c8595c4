"""Write a data set in the layout of another benchmark or tool."""
