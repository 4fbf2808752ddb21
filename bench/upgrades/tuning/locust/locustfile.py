"""A load test of a tiny shop, which Locust's own web server hosts."""

from locust import HttpUser, constant, events, task


@events.init.add_listener
def add_routes(environment, **_):
    app, runner = environment.web_ui.app, environment.runner

    @app.route("/shop/<page>")
    def shop(page):
        return ("out of stock", 503) if page == "checkout" else "ok"

    @app.route("/start-over")
    def start_over():
        runner.stop()
        runner.stats.clear_all()
        runner.exceptions = {}
        runner.state = "ready"
        environment.parsed_options.run_time = None
        return {}


class Shopper(HttpUser):
    wait_time = constant(2)

    def on_start(self):
        self.client.get("/shop/login")

    @task
    def buy(self):
        self.client.get("/shop/catalogue")
        self.client.get("/shop/checkout")
        raise ValueError("the basket is empty")
