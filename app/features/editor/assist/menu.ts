import '../monaco.ts';
import { StandaloneServices } from 'monaco-editor/editor/standalone/browser/standaloneServices';
import { IConfigurationService } from 'monaco-editor/platform/configuration/common/configuration';

// The heading of the quick-fix menu is a separator inside a list box, which ARIA forbids. No editor option hides it.
StandaloneServices.get(IConfigurationService).updateValue('editor.codeActionWidget.showHeaders', false);
