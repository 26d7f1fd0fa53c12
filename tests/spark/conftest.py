"""One cluster of two executor processes for the whole suite. It listens only on 127.0.0.1."""

import os
import sys
from pathlib import Path

import pytest
from pyspark.sql import SparkSession

DRIVER = Path(__file__).resolve().parents[2] / "src/spark/tfidf_spark.py"
MASTER = "local-cluster[2,1,1024]"
SETTINGS = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.locality.wait": "0",
    "spark.task.maxFailures": "2",
    "spark.sql.files.maxPartitionBytes": "16k",
}

sys.path.insert(0, str(DRIVER.parent))
os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1",
                  PYSPARK_PYTHON=sys.executable, LC_ALL="C.UTF-8")
# The jobs are too short to repay the optimising compiler.
os.environ["JAVA_TOOL_OPTIONS"] = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


@pytest.fixture(scope="session")
def binary():
    return os.path.abspath(os.environ["TFIDF_BINARY"])


@pytest.fixture(scope="session")
def archive():
    """The relocatable .tar.gz."""
    return os.path.abspath(os.environ["TFIDF_ARCHIVE"])


@pytest.fixture(scope="session")
def spark():
    session = SparkSession.builder.master(MASTER).config(map=SETTINGS).getOrCreate()
    session.sparkContext.addPyFile(str(DRIVER))
    yield session
    session.stop()


@pytest.fixture(scope="session")
def spark_submit():
    """The start of a command line that runs a script on a cluster of its own."""
    settings = [word for item in SETTINGS.items() for word in ("--conf", "=".join(item))]
    return ["spark-submit", "--master", MASTER, *settings]
