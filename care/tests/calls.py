def post(api, path, expecting=(200, 201), **body):
    response = api.post(f"/api/v1{path}", body)
    assert response.status_code in expecting, response.json()
    return response.json()


def listed(api, path):
    return api.get(f"/api/v1{path}").json()["results"]


def daily(*times):
    return {"repeat": "daily", "times": list(times)}
