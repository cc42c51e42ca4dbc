"""An Airflow 3 pipeline that publishes a day's data only if Assay lets it through.

It needs a connection named `assay`: the master's host and port, and an editor's token as the password.
"""

import hashlib
from datetime import datetime, timedelta

import grpc
from airflow.exceptions import AirflowFailException
from airflow.sdk import Connection, dag, task
from assay.v1 import run_pb2, run_pb2_grpc

Verdict = run_pb2.RunGateResponse.Verdict


@task
def load(ds=None):
    """Stands for the task that writes the data. Its result names this load of it."""
    return f"{ds} loaded at {datetime.now().isoformat()}"


@task(retries=5, retry_delay=timedelta(seconds=30))
def quality_gate(dataset, load_id, ds=None):
    # A retry of this task waits for the same run. A new load gets a new id, and so a new verdict.
    request_id = hashlib.sha256(f"{dataset} {ds} {load_id}".encode()).hexdigest()
    request = run_pb2.RunGateRequest(dataset_name=dataset, date=ds, request_id=request_id, timeout={"seconds": 600})
    master = Connection.get("assay")
    # For a master with TLS, use grpc.secure_channel.
    with grpc.insecure_channel(f"{master.host}:{master.port}") as channel:
        reply = run_pb2_grpc.RunServiceStub(channel).RunGate(
            request, metadata=[("authorization", f"Bearer {master.password}")], timeout=660
        )

    summary = f"{Verdict.Name(reply.verdict)}: {reply.reason}"
    print(summary)
    if reply.verdict == Verdict.TIMED_OUT:
        raise TimeoutError(summary)  # Airflow retries this, as it does a lost connection.
    if reply.verdict not in (Verdict.PASS, Verdict.WARN):
        raise AirflowFailException(summary)


@task
def publish(ds=None):
    print(f"Publishing {ds}")


@dag(schedule="@daily", start_date=datetime(2026, 1, 1), catchup=False, params={"dataset": "rds_demo.shop.products"})
def publish_if_good():
    quality_gate("{{ params.dataset }}", load()) >> publish()


publish_if_good()
