limpet_embed(limpet_library lp_capture_script src/capture/capture.js)
limpet_embed(limpet_library lp_reach_script src/capture/reach.js)
limpet_embed(limpet_library lp_state_script src/capture/state.js)
limpet_embed(limpet_library lp_styles_script src/capture/styles.js)
