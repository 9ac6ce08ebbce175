// Starts `warplint lsp`, which does all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;
/** Restarts run one after the other. */
let pending: Promise<void> = Promise.resolve();

async function stop(): Promise<void> {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.stop();
  }
}

async function start(log: vscode.OutputChannel): Promise<void> {
  await stop();
  const settings = vscode.workspace.getConfiguration("warplint");
  const command = settings.get<string>("path", "warplint");
  client = new LanguageClient(
    "warplint",
    { command, args: ["lsp", ...settings.get<string[]>("arguments", [])] },
    {
      // By name too, since VS Code has no language for OpenCL or HIP.
      documentSelector: [
        { scheme: "file", language: "cuda-cpp" },
        { scheme: "file", language: "opencl" },
        { scheme: "file", pattern: "**/*.{cu,cuh,cl,hip,opencl,ocl,clc,clh,kernel}" },
        // The server passes over those that hold no kernel.
        { scheme: "file", language: "c" },
        { scheme: "file", language: "cpp" },
        { scheme: "file", language: "python" },
      ],
      outputChannel: log,
    },
  );
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(
      `Cannot start "${command}". Install warplint, or set warplint.path.`,
    );
  }
}

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("warplint");
  const restart = (): Promise<void> => {
    pending = pending.catch(() => undefined).then(() => start(log));
    return pending;
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("warplint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("warplint")) {
        void restart();
      }
    }),
  );
  return restart();
}

export function deactivate(): Promise<void> {
  return stop();
}
