limpet_embed(limpet_library lp_report_style src/report/report.css)
limpet_embed(limpet_library lp_report_script src/report/filter.js)
