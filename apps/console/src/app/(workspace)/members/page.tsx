export { MembersPage as default } from "../../../members/members-page.tsx";
