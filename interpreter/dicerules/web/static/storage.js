// A browser that is set to keep nothing fails at the very mention of its storage. The page then
// gets storage that lasts as long as it does, and says so wherever work would be lost.

class Forgetful {
  /** @type {(key: string) => string | null} */
  getItem(key) {
    return Object.getOwnPropertyDescriptor(this, key)?.value ?? null;
  }

  /** @type {(key: string, value: string) => void} */
  setItem(key, value) {
    Object.assign(this, { [key]: value });
  }

  /** @param {string} key */
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }

  clear() {
    for (const key of Object.keys(this)) this.removeItem(key);
  }
}

export let isForgetful = false;

for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
  try {
    window[name].getItem("");
  } catch {
    Object.defineProperty(window, name, { value: new Forgetful() });
    isForgetful = true;
  }
}
