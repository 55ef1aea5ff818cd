let pool;

export const db = {
  connect: (openPool) => pool = openPool,
  query: (sql, values) => pool.execute(sql, values),
};
