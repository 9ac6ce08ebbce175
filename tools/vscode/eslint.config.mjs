import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["dist"] },
  { files: ["**/*.js"], extends: typescript.configs.strict },
  {
    files: ["src/**/*.ts"],
    extends: typescript.configs.strictTypeChecked,
    languageOptions: { parserOptions: { projectService: true } },
  },
);
