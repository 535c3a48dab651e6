export { ContactPage as default } from "../../../../contacts/contact-page.tsx";
