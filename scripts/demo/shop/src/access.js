export class NotFound extends Error {}

export function requireOwner(user, record) {
  if (!record || record.owner !== user.id) throw new NotFound("No such order");
}
