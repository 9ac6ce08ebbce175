name: warplint
description: Find bugs and slow code in GPU kernels
inputs:
  arguments:
    description: Files, folders and options for warplint, separated by white space
    default: .
  report:
    description: Where to save the JSON report
    default: warplint.json
outputs:
  report:
    description: The JSON report
    value: ${{ inputs.report }}
runs:
  using: composite
  steps:
    - id: find
      shell: bash
      run: '"$GITHUB_ACTION_PATH/utils/ci/github.sh" find'
    - id: restore
      if: steps.find.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/warplint
        key: ${{ steps.find.outputs.key }}
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/utils/ci/github.sh" build'
    # Before the analysis: actions/cache itself saves nothing once a finding has failed the job.
    - if: steps.find.outputs.key != '' && steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/warplint
        key: ${{ steps.find.outputs.key }}
    - shell: bash
      env:
        WARPLINT_ARGUMENTS: ${{ inputs.arguments }}
        WARPLINT_REPORT: ${{ inputs.report }}
      run: '"$GITHUB_ACTION_PATH/utils/ci/github.sh" run'
