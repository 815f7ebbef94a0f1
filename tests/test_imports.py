from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those for type checking, count too. The error names the circle."""
    graph = grimp.build_graph("veilkit", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "veilkit.masking.parts" in imports["veilkit.masking.veil"]
    TopologicalSorter(imports).prepare()
