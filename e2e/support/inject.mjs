/** Runs `shim(argument)` inside every worker that the page starts, before the worker's own code. */
export function injectIntoWorkers(page, shim, argument) {
  return page.addInitScript(
    (prelude) => {
      window.Worker = class extends window.Worker {
        constructor(url, options) {
          const rest = `importScripts(${JSON.stringify(new URL(url, location.href).href)});`;
          super(
            URL.createObjectURL(new Blob([prelude, rest], { type: 'text/javascript' })),
            options,
          );
        }
      };
    },
    `(${shim})(${JSON.stringify(argument)});`,
  );
}
