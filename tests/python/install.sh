#!/usr/bin/env bash
# Installs the module with pip into an environment of its own, and tests it there, with pandas.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=framework/cmake/packages.sh
source framework/cmake/packages.sh
environment=$cache/python
# Debian has no scikit-build-core that is new enough.
need_conda "$environment" python=3.11 pip scikit-build-core pybind11 numpy pandas
CMAKE_CXX_COMPILER_LAUNCHER=ccache "$environment/bin/pip" install --quiet --no-index --no-build-isolation \
  --force-reinstall --no-deps --config-settings=build-dir=build/pip .
MAPSTAGE_INSTALLED=1 MAPSTAGE=$PWD/build/bin/mapstage PYTHONPATH=tests/support "$environment/bin/python" -B tests/python/module_test.py
"$environment/bin/python" -c '
import mapstage, pandas
table = pandas.DataFrame(mapstage.bench(vary={"towers.count": [2, 4]}, seeds=range(20)))
assert table["towers.count"].sum() == 6 and table["route_length_mean"].dtype == float'
