/* global migrate, Collection, Record */
migrate((app) => {
  const add = (name, fields) => {
    const record = new Record(app.findCollectionByNameOrId(name), fields);
    if (fields.password) record.setPassword(fields.password);
    app.save(record);
    return record.id;
  };
  const create = (name, fields) => {
    const collection = new Collection({ type: "base", name, fields });
    app.save(collection);
    return collection.id;
  };
  const password = "test-password-1";

  const settings = app.settings();
  settings.meta.appName = "Harbour Shop";
  app.save(settings);

  add("_superusers", { email: "admin@example.test", password });
  for (const name of ["Ben Okafor", "Clara Voss", "Dev Patel"]) {
    add("users", { name, email: name.split(" ")[0].toLowerCase() + "@example.test", password });
  }

  const products = create("products", [
    { type: "text", name: "name", required: true, presentable: true },
    { type: "number", name: "price", min: 0 },
    { type: "select", name: "category", values: ["kitchen", "garden", "office"], maxSelect: 1 },
    { type: "bool", name: "in_stock" },
  ]);
  const ids = [
    ["Kettle", 35, "kitchen", true],
    ["Teapot", 22, "kitchen", true],
    ["Rake", 18, "garden", false],
    ["Watering can", 12, "garden", true],
    ["Desk lamp", 40, "office", true],
    ["Stapler", 7, "office", false],
  ].map(([name, price, category, in_stock]) => add("products", { name, price, category, in_stock }));

  create("orders", [
    { type: "text", name: "customer", required: true },
    { type: "relation", name: "product", collectionId: products, maxSelect: 1 },
    { type: "number", name: "quantity", min: 1, onlyInt: true },
    { type: "select", name: "status", values: ["new", "paid", "shipped"], maxSelect: 1 },
    { type: "date", name: "due" },
  ]);
  [
    ["Ben Okafor", 0, 1, "paid"],
    ["Clara Voss", 4, 2, "new"],
    ["Dev Patel", 3, 5, "shipped"],
    ["Elin Berg", 1, 1, "new"],
  ].forEach(([customer, product, quantity, status], i) =>
    add("orders", { customer, product: ids[product], quantity, status, due: `2025-03-1${i} 12:00:00Z` }),
  );
});
