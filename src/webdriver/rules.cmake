limpet_embed(limpet_library lp_capture_script src/webdriver/capture.js)
limpet_embed(limpet_library lp_state_script src/webdriver/state.js)
