# Both look at the whole project: a change to one file can break a link in another, or copy its hook.
- id: limpet-links
  name: limpet links
  description: Finds broken links and links to the wrong page, with no request.
  language: python
  entry: limpet links --offline
  args: [.]
  pass_filenames: false
  always_run: true
- id: limpet-hooks
  name: limpet hooks check
  description: Finds tags with no hook, and hooks that were copied.
  language: python
  entry: limpet hooks check
  args: [.]
  pass_filenames: false
