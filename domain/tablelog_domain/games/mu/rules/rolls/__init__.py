"""Rolling the dice, in a conflict or out of one."""
