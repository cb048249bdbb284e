"""What Elman (1990) printed, and nothing that we computed.

Tables, counts and page numbers are as printed. Values and trees taken from figures
were model-read from the page images, so they are approximate.
"""
