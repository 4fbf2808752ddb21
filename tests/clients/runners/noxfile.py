import os

import nox


@nox.session(python=False)
def suite(session):
    session.run(os.environ["PYTHON"], "-m", "unittest", "unittest_suite.Passing")
