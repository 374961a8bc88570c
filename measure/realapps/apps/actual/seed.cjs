// Sets the password of the new server at the address given, and uploads one budget to it.
const fs = require("fs");
const api = require("@actual-app/api");

const serverURL = process.argv[2];
const password = "test-password-1";

// Account, day in March 2024, payee, category, cents, notes.
const transactions = [
  ["Checking", 1, "Lantern Works", "Income", 240000, "March pay"],
  ["Checking", 2, "Oak Lettings", "Rent", -85000, "Rent"],
  ["Checking", 4, "Corner Grocer", "Food", -4250, "Weekly shop"],
  ["Checking", 7, "Bright Power", "Utilities", -6400, "Electricity"],
  ["Checking", 11, "Corner Grocer", "Food", -3875, ""],
  ["Checking", 14, "Harbour Bakery", "Food", -1200, "Birthday cake"],
  ["Checking", 18, "Town Cycles", null, -2900, "New tyre"],
  ["Credit Card", 9, "Noodle Bar", "Food", -2350, "Lunch with Ben"],
  ["Credit Card", 16, "Paper Moon Books", "Leisure", -1800, ""],
  ["Rainy Day", 1, "Millpond Bank", "Income", 50000, "Opening deposit"],
];

async function bootstrap() {
  for (let i = 0; ; i++) {
    try {
      return await fetch(`${serverURL}/account/bootstrap`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ password }),
      });
    } catch (error) {
      if (i === 600) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

async function main() {
  const response = await bootstrap();
  if (!response.ok) throw new Error(await response.text());
  fs.mkdirSync("client");
  await api.init({ dataDir: "client", serverURL, password });
  await api.runImport("Household", async () => {
    const [income] = (await api.getCategoryGroups()).filter((group) => group.is_income);
    const groups = {
      Everyday: await api.createCategoryGroup({ name: "Everyday" }),
      Home: await api.createCategoryGroup({ name: "Home" }),
      Income: income?.id ?? (await api.createCategoryGroup({ name: "Income", is_income: true })),
    };
    const categories = Object.fromEntries((await api.getCategories()).map(({ name, id }) => [name, id]));
    for (const [group, name] of [["Everyday", "Food"], ["Everyday", "Leisure"], ["Home", "Rent"], ["Home", "Utilities"], ["Income", "Income"]]) {
      categories[name] ??= await api.createCategory({ name, group_id: groups[group], is_income: group === "Income" });
    }
    const accounts = {};
    for (const name of ["Checking", "Credit Card", "Rainy Day"]) {
      accounts[name] = await api.createAccount({ name });
    }
    for (const [account, day, payee, category, amount, notes] of transactions) {
      const date = `2024-03-${String(day).padStart(2, "0")}`;
      await api.addTransactions(accounts[account], [{ date, payee_name: payee, category: categories[category], amount, notes, cleared: day < 12 }]);
    }
    for (const [name, cents] of Object.entries({ Food: 20000, Leisure: 5000, Rent: 85000, Utilities: 8000 })) {
      await api.setBudgetAmount("2024-03", categories[name], cents);
    }
  });
  // A failed upload is only logged.
  if (!(await api.getBudgets()).some((budget) => budget.state === "remote")) throw new Error("the budget was not uploaded");
  await api.shutdown();
}

main();
