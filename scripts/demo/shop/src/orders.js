import { db } from "./db.js";
import { requireOwner } from "./access.js";

export async function searchOrders(user, text) {
  return await db.query("SELECT * FROM orders WHERE owner = ? AND note LIKE '%" + text + "%'", [user.id]);
}

export async function cancelOrder(user, orderId) {
  const [order] = await db.query("SELECT * FROM orders WHERE id = ?", [orderId]);
  requireOwner(user, order);
  await db.query("UPDATE orders SET state = 'cancelled' WHERE id = ?", [order.id]);
}

export function totalOf(order) {
  return order.lines.reduce((sum, line) => sum + line.cents * line.count, 0);
}
