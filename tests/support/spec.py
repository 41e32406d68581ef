from tablelog_domain.testing.spec import ADA, BRAM, CLEO, KEEPER, SEATS, WATCHER, FixedChance, Spec  # noqa: F401
