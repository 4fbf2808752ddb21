# Sealed sites are in no training, threshold or choice of the default matcher, and are scored by
# totals only. Never move a site out of a sealed group.
sealed-pairs: [apple, google, usps]
# Those of the pairs, and every third other site in name order
sealed-similo: [apple, google, espn, foxnews, instagram, live, okta, spotify, wikipedia]
# Every third site of recipes/corpus/sites.toml in name order, but Locust, on whose upgrade rules
# were developed
sealed-corpus:
  - book-theme, datasette, furo, mkdocs-material, pdoc, redoc, sb-admin-2, starlette-admin
  - video-js
development:
  - a1, addressbook, amazon, classdojo, foodnetwork, homedepot, linkedin, w3schools, cnn, etsy
  - force, hulu, indeed, instructure, intuit, netflix, nytimes, paypal, reddit, walmart
  - wellsfargo, zillow, adminlte, agency, clean-blog, coverage, flask-admin, freelancer
  - gentelella, landing-page, material-dashboard, mkdocs, modern-business, notebook, pydata-theme
  - pytest-html, rtd-theme, sb-admin, sqladmin, sqlite-web, swagger-ui, tinymce, bahn, bank
  - checkout, clinic, college, depot, dialog, dingdan, editor, hotel, invoice, jobs, lodge, login
  - metrics, news, player, repo, saas, settings, shop, studio, tickets, tienda, todo, users
  - wizard, yoyaku, django, locust, maildev, node-red, streamlit
  - fava, jupyterlab, kinto-admin, radicale
