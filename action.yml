name: limpet
description: Runs a Selenium or Playwright suite under limpet, and offers its heals as a pull request.

inputs:
  command:
    description: The suite's command, such as pytest.
    required: true
  working-directory:
    description: Where the suite runs.
    default: .
  store-key:
    description: A secret that encrypts the store. A public repository needs one.
    default: ""
  name:
    description: Keeps the store, comment and pull request of one suite apart from another's.
    default: suite
  pull-request:
    description: Whether to offer the confirmed heals as a pull request.
    default: "true"
  token:
    description: Pushes the store and the fixes, and writes the comment and the pull request.
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the HTML report.
    value: ${{ steps.publish.outputs.report }}
  pull-request:
    description: The address of the pull request, if there is one.
    value: ${{ steps.publish.outputs.pull-request }}

runs:
  using: composite
  steps:
    - id: look
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github" look'
    - if: steps.look.outputs.build
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/limpet-program
        key: ${{ steps.look.outputs.build }}
    - id: install
      if: steps.look.outputs.build
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github" install'
    - if: steps.install.outputs.built
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/limpet-program
        key: ${{ steps.look.outputs.build }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SUITE_NAME: ${{ inputs.name }}
        STORE_KEY: ${{ inputs.store-key }}
        TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/integrations/github" restore'
    # The suite gets neither the key nor the token.
    - id: suite
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SUITE_COMMAND: ${{ inputs.command }}
      run: '"$GITHUB_ACTION_PATH/integrations/github" run'
    - id: publish
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SUITE_NAME: ${{ inputs.name }}
        SUITE_CODE: ${{ steps.suite.outputs.code }}
        OFFER_FIXES: ${{ inputs.pull-request }}
        STORE_KEY: ${{ inputs.store-key }}
        TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/integrations/github" publish'
