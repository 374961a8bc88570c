// Shows the visitor's own date, and keeps it current.
export {};

const show = () => document.getElementById('valid')?.replaceChildren(`Valid on ${new Date().toLocaleDateString()}`);
show();
setInterval(show, 60_000);
