const { route } = require("gridray");

console.log(route("S@G\n...").cost);
