"""Questions about a campaign's past: the runner of projections, its checkpoints, and the filters' queries."""
