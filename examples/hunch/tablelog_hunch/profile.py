from tablelog_domain.testing import Profile

PROFILE = Profile(players=(2, 1, 5), weights={"pass": 0.5})
