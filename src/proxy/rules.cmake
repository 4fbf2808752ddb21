limpet_embed(limpet_library lp_pytest_plugin src/proxy/limpet_pytest.py)
