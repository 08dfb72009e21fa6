// Has the browser's wallet sign a challenge. Wallets are found by EIP-6963, or else as window.ethereum (EIP-1193).
(() => {
  const DECLINED = 4001;
  const announced = new Map();
  addEventListener("eip6963:announceProvider", ({ detail }) => announced.set(detail.info.uuid, detail));
  dispatchEvent(new Event("eip6963:requestProvider"));

  function choose(wallets) {
    const { element } = plenum;
    const buttons = wallets.map(({ info }, index) => element("button", { className: "button", value: index }, info.name));
    const dialog = element("dialog", { ariaLabel: "Choose a wallet" },
      element("form", { method: "dialog", className: "stack" }, element("p", {}, "Which wallet?"), ...buttons,
        element("button", { className: "button ghost" }, "Go back")));
    document.body.append(dialog);
    dialog.showModal();
    return new Promise((resolve, reject) => dialog.addEventListener("close", () => {
      dialog.remove();
      if (dialog.returnValue) resolve(wallets[dialog.returnValue].provider);
      else reject(new Error("No wallet was chosen."));
    }));
  }

  async function find() {
    const wallets = [...announced.values()];
    const provider = wallets.length > 1 ? await choose(wallets) : (wallets[0]?.provider ?? window.ethereum);
    if (!provider) throw new Error("This browser has no wallet. Install one, or open this page in your wallet's own browser.");
    return provider;
  }

  async function ask(provider, method, params = []) {
    try {
      return await provider.request({ method, params });
    } catch (error) {
      throw new Error(error?.code === DECLINED ? "You declined in your wallet, so nothing was signed." : `Your wallet failed: ${error?.message ?? error}`);
    }
  }

  const hex = (text) => `0x${Array.from(new TextEncoder().encode(text), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;

  plenum.signWithWallet = async (challengePath) => {
    const provider = await find();
    const [address] = await ask(provider, "eth_requestAccounts");
    if (!address) throw new Error("Your wallet shared no account. Unlock it, and try again.");
    // Some wallets refuse a message that names another chain than the one they are on.
    const chainId = Number(await ask(provider, "eth_chainId"));
    const { message } = (await plenum.api("POST", challengePath, { address, chainId })).body;
    return { message, signature: await ask(provider, "personal_sign", [hex(message), address]) };
  };
})();
