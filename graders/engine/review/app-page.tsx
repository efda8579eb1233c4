import { page } from "../reports/html/document.js";
import { RESULT_STYLES } from "../reports/html/styles/result.js";
import { SOURCE_STYLES } from "../reports/html/styles/source.js";
import { APP_STYLES } from "./styles.js";

/** The empty page that the app draws in. `script` is the address of its bundle. */
export function appPage(title: string, script: string): string {
  const body = (
    <>
      <noscript>The marking app needs JavaScript.</noscript>
      <script src={script} />
    </>
  );
  return page({
    title: `${title}: marking`,
    styles: RESULT_STYLES + SOURCE_STYLES + APP_STYLES,
    isServed: true,
    body,
  });
}
