import { feature } from '../../../core/index.js';
import { listProfileComments, listProfilePosts } from './activity.js';
import * as pictures from './picture.js';
import { viewProfile } from './profile.js';

export { offerPicture, passPictureOn, setPicture } from './picture.js';
export { hasProfileFor } from './profile.js';

export const profiles = feature({
  operations: [
    viewProfile,
    listProfilePosts,
    listProfileComments,
    pictures.uploadPicture,
    pictures.takePicture,
    pictures.removePicture,
    pictures.showPicture,
  ],
  jobs: [pictures.fetchOfferedPicture],
  subscribers: pictures.pictureSubscribers,
});
