/**
 * Drives a stock Firefox over Marionette, its WebDriver protocol on a loopback socket. Playwright needs its own build of
 * Firefox, or BiDi commands that the extended support release lacks.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { onPath } from '../packages/tools/scripts/path.js';

const PREFERENCES = {
  'marionette.port': 0,
  // A test reads the clipboard, which otherwise asks the user each time.
  'dom.events.testing.asyncClipboard': true,
  // Firefox looks up no name, and makes no request of its own.
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'browser.startup.page': 0,
  'browser.topsites.contile.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
};

const PATIENCE = { timeout: 60_000, intervals: [100] };

type Reply = [type: 1, id: number, error: { error: string; message: string } | null, result: { value?: unknown }];

/** Each message is its length in bytes, a colon, and JSON. */
async function* messagesFrom(socket: Socket): AsyncGenerator<unknown> {
  let held = Buffer.alloc(0);
  for await (const chunk of socket) {
    held = Buffer.concat([held, chunk]);
    for (let colon = held.indexOf(':'); colon > 0; colon = held.indexOf(':')) {
      const end = colon + 1 + Number(held.toString('ascii', 0, colon));
      if (held.length < end) break;
      yield JSON.parse(held.toString('utf8', colon + 1, end));
      held = held.subarray(end);
    }
  }
}

/** Call one method at a time. Elements are named by XPath, and are waited for. */
export class Firefox {
  private readonly child: ChildProcess;
  private readonly socket: Socket;
  private readonly messages: AsyncGenerator<unknown>;
  private sent = 0;

  private constructor(child: ChildProcess, port: number) {
    this.child = child;
    this.socket = connect(port, '127.0.0.1');
    this.messages = messagesFrom(this.socket);
  }

  /** Starts the one in `FIREFOX_PATH` or on PATH, with a new profile in a folder. */
  static async launch(profile: string): Promise<Firefox> {
    const program = process.env.FIREFOX_PATH || onPath(['firefox-esr', 'firefox']);
    if (!program) throw new Error('No Firefox was found. Install it, or set FIREFOX_PATH.');
    const lines = Object.entries(PREFERENCES).map(([key, value]) => `user_pref("${key}", ${JSON.stringify(value)});\n`);
    await mkdir(profile, { recursive: true });
    await writeFile(join(profile, 'user.js'), lines.join(''));
    // A released Firefox ignores `services.settings.server` without this variable.
    const env = { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1', MOZ_CRASHREPORTER_DISABLE: '1' };
    const args = ['--headless', '--marionette', '--no-remote', '--profile', profile];
    const child = spawn(program, args, { env, stdio: 'ignore' });
    try {
      await once(child, 'spawn');
      const port = (): Promise<number> => readFile(join(profile, 'MarionetteActivePort'), 'utf8').then(Number, () => 0);
      await expect.poll(port, { ...PATIENCE, message: 'Firefox starts' }).toBeGreaterThan(0);
      const firefox = new Firefox(child, await port());
      // It speaks first, with a greeting.
      await firefox.messages.next();
      await firefox.send('NewSession', {});
      await firefox.send('SetWindowRect', { width: 1440, height: 900 });
      return firefox;
    } catch (error) {
      child.kill();
      throw error;
    }
  }

  private async send(command: string, parameters: object): Promise<unknown> {
    const json = JSON.stringify([0, ++this.sent, `WebDriver:${command}`, parameters]);
    this.socket.write(`${Buffer.byteLength(json)}:${json}`);
    const { done, value } = await this.messages.next();
    if (done) throw new Error(`Firefox ended during ${command}.`);
    const [, , error, result] = value as Reply;
    if (error) throw new Error(`${command}: ${error.error}: ${error.message}`);
    return result?.value;
  }

  private async find(xpath: string): Promise<{ id: unknown }> {
    const reference = await this.send('FindElement', { using: 'xpath', value: xpath });
    return { id: Object.values(reference as object)[0] };
  }

  async goto(url: string): Promise<void> {
    await this.send('Navigate', { url });
  }

  /** Runs a function in the page. It sees only its argument. */
  evaluate<Arg, Result>(run: (arg: Arg) => Result, arg?: Arg): Promise<Awaited<Result>> {
    const script = `return (${run})(...arguments);`;
    return this.send('ExecuteScript', { script, args: [arg] }) as Promise<Awaited<Result>>;
  }

  click(xpath: string): Promise<void> {
    return expect(async () => this.send('ElementClick', await this.find(xpath))).toPass(PATIENCE);
  }

  /** Presses keys wherever the focus is. */
  async type(text: string): Promise<void> {
    const actions = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    await this.send('PerformActions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }

  /** Waits until an element is there, and shows a text. */
  expectText(xpath: string, text = ''): Promise<void> {
    const shown = async (): Promise<unknown> => this.send('GetElementText', await this.find(xpath));
    return expect(async () => expect(await shown()).toContain(text)).toPass(PATIENCE);
  }

  async close(): Promise<void> {
    this.socket.destroy();
    if (this.child.kill()) await once(this.child, 'exit');
  }
}
