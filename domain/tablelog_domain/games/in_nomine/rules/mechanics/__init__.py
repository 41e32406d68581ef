"""Basic Mechanics and Complications: tasks, contests and Essence."""
