limpet_embed(limpet_library lp_pytest_plugin adapters/pytest/limpet_pytest.py)
limpet_embed(limpet_library lp_relative_script src/proxy/relative.js)
