import { code } from '@slipway/core/view';
import { version } from '../../../package.json';
import { type Command, parseCall, wayOut } from './command.ts';
import { check } from './commands/check.ts';
import { diff } from './commands/diff.ts';
import { environments } from './commands/environments.ts';
import { generate } from './commands/generate.ts';
import { render } from './commands/render.ts';
import { serve } from './commands/serve.ts';
import { EXIT, type ExitStatus, Failure } from './failure.ts';
import { helpOf, overview } from './help.ts';
import { harmlessLines, print, tell, watchOutput } from './terminal.ts';

const COMMANDS: readonly Command[] = [serve, check, generate, diff, render, environments];

function commandNamed(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = COMMANDS.map((candidate) => candidate.name);
  throw new Failure(`${code(name)} is not a command. ${wayOut(name, names)}`);
}

async function dispatch(args: string[]): Promise<ExitStatus> {
  const [first, ...rest] = args[0] === 'help' ? [...args.slice(1), '--help'] : args;
  const command = first === undefined || first.startsWith('-') ? undefined : commandNamed(first);
  const options = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (args[0] === 'help' || options.includes('--help') || options.includes('-h')) {
    print(command ? helpOf(command) : overview(COMMANDS));
    return EXIT.fine;
  }
  if (options.includes('--version') || options.includes('-v')) {
    print(version);
    return EXIT.fine;
  }
  return command ? command.run(parseCall(command, rest)) : serve.run(parseCall(serve, args));
}

export async function main(args: string[]): Promise<ExitStatus> {
  watchOutput();
  try {
    return await dispatch(args);
  } catch (error) {
    if (error instanceof Failure) tell(`slipway: ${error.message}`);
    else console.error(harmlessLines(`slipway: internal fault: ${error instanceof Error ? error.stack : error}`));
    return EXIT.failed;
  }
}
