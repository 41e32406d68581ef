"""Campaigns with no game in them."""

from tablelog_service.store.appends import Appends, Row


def create(store, *ids):
    for campaign in ids:
        store.reserve(campaign, "cthulu")
        Appends(store.database, "node").fill([Row(campaign, 1, '{"hash":"first"}', 6, None, "{}")])
        store.publish(campaign, "Name")
