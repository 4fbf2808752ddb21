"""The Celery application that Flower watches."""

import os
import time

from celery import Celery

app = Celery("shop", broker=os.environ["SHOP_BROKER"])
app.conf.update(worker_send_task_events=True, timezone="Europe/Oslo")


@app.task(queue="billing")
def invoice(customer, amount):
    return f"{customer} owes {amount}"


@app.task(queue="billing")
def charge(customer):
    raise ValueError(f"the card of {customer} has expired")


@app.task(queue="billing")
def export():
    time.sleep(3600)


@app.task(queue="mail")
def remind(customer):
    return f"reminded {customer}"
