from command.knowledge.store import Store


def orchard():
    store = Store()
    store.define_verb("bears", "growson")
    tree, apple = store.add("Old Tree", "tree"), store.add("apple", "fruit", {"grams": 90})
    store.link(tree, "bears", apple)
    return store, tree, apple


def test_a_verb_runs_both_ways_and_counts_once():
    store, tree, apple = orchard()
    store.link(apple, "growson", tree)
    assert list(tree.follow("bears")) == [apple]
    assert list(apple.follow("growson")) == [tree]
    assert store.edge_count == 1


def test_removing_a_node_leaves_no_trace():
    store, tree, apple = orchard()
    store.link(apple, "bears", apple)
    store.remove(apple)
    assert (store.nodes, store.names, store.edge_count) == ([tree], ["old tree"], 0)


def test_namesakes_are_all_found_whatever_the_case():
    store, _, apple = orchard()
    other = store.add("Apple", "tree")
    assert store.named("APPLE") == [apple, other]
