GAP = 2
