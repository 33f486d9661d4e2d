import config from './playwright.config.ts';

// The journey starts its own host and browser.
export default { ...config, testMatch: '*.firefox.ts', webServer: undefined };
