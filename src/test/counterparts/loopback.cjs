// Preloaded into a server that would listen on every interface: binds it to a free port of 127.0.0.1, and prints that.
const { Server } = require("node:net");

const { listen } = Server.prototype;
Server.prototype.listen = function (...given) {
  this.once("listening", () => console.log(`bound to ${this.address().address}:${this.address().port}`));
  return listen.call(this, 0, "127.0.0.1", ...given.filter((one) => typeof one === "function"));
};
