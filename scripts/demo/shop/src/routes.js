import { cancelOrder, searchOrders } from "./orders.js";

export function addRoutes(app) {
  app.get("/orders", (request) => searchOrders(request.user, request.query.text));
  app.post("/orders/:id/cancel", (request) => cancelOrder(request.user, request.params.id));
}
