limpet_embed(limpet_library lp_capture_script src/webdriver/capture.js)
