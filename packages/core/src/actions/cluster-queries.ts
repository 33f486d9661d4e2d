export { addListener } from './listeners/add.ts';
export { collapseBrokers } from './listeners/collapse.ts';
export { expandTemplates } from './listeners/expand.ts';
export { planUpgrade } from './upgrade/plan.ts';
export { tryKraft } from './whatif/kraft.ts';
export { pinNodeIds } from './whatif/pin.ts';
export { tryScale } from './whatif/scale.ts';
