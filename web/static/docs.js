/** @type {(options: object) => void} */
const showSwagger = Reflect.get(window, "SwaggerUIBundle");

// Without validatorUrl, Swagger UI would ask a public validator about the spec.
showSwagger({ url: "openapi.yaml", dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true });
