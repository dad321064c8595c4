"""Group entities into the connected components of a symmetric relation."""

from collections.abc import Iterable

from generator.sources.notes.annotations import Entity


def group_connected_entities(
    entities: Iterable[Entity], pairs: Iterable[tuple[Entity, Entity]]
) -> list[list[Entity]]:
    """Return the connected components of the graph with nodes `entities` and edges `pairs`.

    Components are in order of first appearance. A pair with a member outside `entities` is ignored.
    """
    group_by_entity = {entity: [entity] for entity in entities}
    for first, second in pairs:
        first_group, second_group = group_by_entity.get(first), group_by_entity.get(second)
        if first_group and second_group and first_group is not second_group:
            merged_group = first_group + second_group
            group_by_entity |= dict.fromkeys(merged_group, merged_group)
    return list({id(group): group for group in group_by_entity.values()}.values())
