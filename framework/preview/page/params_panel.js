// The config's params, each with a slider, a switch or a box.
/** @import {Config, JsonTable} from "./types.js" */
import { isTable } from "./differences.js";
import { arrange, byId } from "./dom.js";
import { SettingsForm } from "./settings_form.js";
import { paramSchema } from "./slider_ranges.js";

/** @type {Map<string, {schema: string, form: SettingsForm}>} By name. */
const forms = new Map();

/**
 * @param {Config} config
 * @param {JsonTable} saved The params of the file. A control follows these, so no edit changes it.
 */
export function showParams(config, saved) {
  const params = isTable(config.params) ? config.params : {};
  const elements = Object.entries(params).map(([name, value]) => {
    const schema = paramSchema(saved[name] ?? value);
    let known = forms.get(name);
    if (known?.schema !== JSON.stringify(schema)) {
      known = {
        schema: JSON.stringify(schema),
        form: new SettingsForm("params.", { [name]: schema }),
      };
      forms.set(name, known);
    }
    known.form.update(params, []);
    return known.form.element;
  });
  byId("params-panel").hidden = elements.length === 0;
  arrange(byId("params"), elements);
}
