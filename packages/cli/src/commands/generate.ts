import { type GenerateArgs, RECIPES } from '@slipway/core/engine';
import { code, type LabelView, listOf, plural } from '@slipway/core/view';
import { type Command, type Flag, flagValue, wayOut } from '../command.ts';
import { soleEnvironment } from '../environments.ts';
import { EXIT, Failure } from '../failure.ts';
import { columns } from '../help.ts';
import { analyzeInput } from '../input/analyze.ts';
import { EXCLUDE_FLAG, requireInput, shownPath } from '../input/read.ts';
import { SETTING_FLAGS, settingsOf } from '../settings.ts';
import { harmlessLines, print, tell } from '../terminal.ts';

const OPTIONS = {
  listener: { name: 'listener', value: 'NAME', help: 'Needed where several listeners fit' },
  cluster: { name: 'cluster', value: '[NAMESPACE/]NAME', help: 'Needed where several clusters fit' },
  bootstrapHost: { name: 'bootstrap-host', value: 'HOST', help: 'Default: from the files, else a placeholder' },
  bootstrapPort: { name: 'bootstrap-port', value: 'N', help: 'Default: from the files' },
  gatewayName: { name: 'gateway-name', value: 'NAME', help: 'Default: from the files' },
  gatewayClass: { name: 'gateway-class', value: 'NAME', help: 'Default: from the files, else a placeholder' },
  gatewayNamespace: { name: 'gateway-namespace', value: 'NAME', help: "Default: from the files, else the Kafka's" },
  apiVersion: {
    name: 'api-version',
    choices: ['v1', 'v1alpha2', 'v1alpha3'],
    help: 'Of the routes. Default: from the files, else v1',
  },
  controllerNamespace: { name: 'controller-namespace', value: 'NAME', help: 'For nginx-tcp. Default: ingress-nginx' },
  controllerService: {
    name: 'controller-service',
    value: 'NAME',
    help: 'For nginx-tcp. Default: ingress-nginx-controller',
  },
  view: {
    name: 'labels',
    choices: ['designed', 'released'] satisfies LabelView[],
    help: 'For secrets. Default: designed',
  },
  name: { name: 'configmap-name', value: 'NAME', help: 'For sidecar-configmap. Default: sidecar-configs' },
  namespace: { name: 'configmap-namespace', value: 'NAME', help: "For sidecar-configmap. Default: the injector's" },
} satisfies Record<string, Flag>;

export const generate: Command = {
  name: 'generate',
  usage: 'slipway generate RECIPE PATH…',
  summary: 'Print YAML that is ready to paste',
  details: `Recipes:\n${columns(RECIPES.map(({ name, summary }) => [name, summary]))}`,
  flags: [...Object.values(OPTIONS), EXCLUDE_FLAG, ...SETTING_FLAGS],
  async run(call) {
    const [name, ...paths] = call.operands;
    const names = RECIPES.map((recipe) => recipe.name);
    if (name === undefined) throw new Failure(`give a RECIPE: ${listOf(names.map(code), 'or')}.`);
    const recipe = RECIPES.find((known) => known.name === name);
    if (!recipe) throw new Failure(`${code(name)} is not a recipe. ${wayOut(name, names)}`);
    const own = recipe.options.map((option): Flag => OPTIONS[option]);
    const stray = Object.values(OPTIONS).find((flag) => call.flags.has(flag.name) && !own.includes(flag));
    if (stray) throw new Failure(`--${stray.name} does not apply to the recipe ${code(name)}.`);
    const options = Object.fromEntries(recipe.options.map((option) => [option, flagValue(call, OPTIONS[option].name)]));
    const settings = settingsOf(call);

    const input = await requireInput(paths, { exclude: call.flags.get('exclude') });
    const analysis = await analyzeInput(input, settings);
    const isChosen = settings.environment !== undefined;
    const sole = soleEnvironment(analysis, ({ hasPreview, defaultsOnly }) => isChosen || (hasPreview && !defaultsOnly));
    const asked = analysis.environment(sole);
    const result = asked.memo.run(() => recipe.generate(asked, options as GenerateArgs));
    if (result.ok) {
      print(harmlessLines(result.text));
      for (const line of [result.destination, ...result.notes]) tell(line);
    } else {
      tell(`slipway: cannot generate ${name}. ${result.reason}`);
      for (const { title } of result.fixes) tell(`  Suggestion: ${title}`);
    }

    const errors = analysis.report.problems.filter(({ severity }) => severity === 'error');
    const [first] = errors;
    if (!first) return result.ok ? EXIT.fine : EXIT.failed;
    const place = first.file === null ? '' : `, from ${shownPath(input, first.file)}:${first.line}`;
    tell(`slipway: the files have ${plural(errors.length, 'error')}${place}. Run \`slipway check\` on them.`);
    return EXIT.found;
  },
};
